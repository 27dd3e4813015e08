// Generated from src/api by `UPDATE_EXPECT=1 make test-rust`.
export type Size = { width: number, height: number, };
export type Point = { x: number, y: number, };
export type Boxes = { nodes: Array<Size>, 
/**
 * The indices of both ends, and the size of the label.
 */
edges: Array<[number, number, Size]>, 
/**
 * Edges run to the right instead of down.
 */
across: boolean, };
export type Layout = { size: Size, centres: Array<Point>, 
/**
 * The points that each edge passes, and the centre of its label.
 */
routes: Array<[Array<Point>, Point]>, };
