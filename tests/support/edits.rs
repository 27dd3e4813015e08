//! Small random edits, of the kind that often get past the parser.

use fastrand::Rng;

/// `text` with one token or line dropped, added, moved or replaced.
pub fn edited(text: &str, rng: &mut Rng) -> String {
    let mut pieces: Vec<&str> =
        if rng.u8(..4) == 0 { text.split_inclusive('\n').collect() } else { tokens(text) };
    let places: Vec<usize> =
        (0..pieces.len()).filter(|&at| !pieces[at].trim().is_empty()).collect();
    let Some(&at) = rng.choice(&places) else { return text.to_owned() };
    let any = places[rng.usize(..places.len())];
    let is_alike = |other: &usize| pieces[*other].as_bytes()[0] == pieces[at].as_bytes()[0];
    let alike: Vec<usize> = places.iter().copied().filter(is_alike).collect();
    let alike = alike[rng.usize(..alike.len())];
    match rng.u8(..6) {
        0 => pieces[at] = "",
        1 => pieces.insert(at, pieces[any]),
        2 => pieces.swap(at, alike),
        _ => pieces[at] = pieces[alike],
    }
    pieces.concat()
}

/// Words, and each mark or space between them.
fn tokens(text: &str) -> Vec<&str> {
    let is_boundary = |next: char| " \n,()[]{}<>".contains(next);
    let pieces = text.split_inclusive(is_boundary);
    pieces
        .flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(is_boundary).len())))
        .collect()
}
