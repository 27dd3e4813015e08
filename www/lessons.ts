import { fetchAsset } from "./assets.ts";

/** Calls back with what scripts/lessons.js wrote, or with why that could not be had. */
export function fetchLessons(done: (lessons: unknown, failure?: string) => void): void {
  fetchAsset("lessons-data")
    .then((response) => response.json())
    .then(done, (error: unknown) => done(null, String(error)));
}
