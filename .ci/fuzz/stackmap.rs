//! Reads any bytes as a stack map. docs/stack-maps.md says how to run it.

#![no_main]

#[allow(dead_code, unused_imports, reason = "the rest of the engine uses them")]
#[path = "../../src/stackmap/read/mod.rs"]
mod read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(Ok(map)) = read::read(bytes) else { return };
    // Each record lies in its frame, and each location in a record.
    let mut locations = 0;
    for (index, record) in map.records.iter().enumerate() {
        assert!(map.frames[record.frame].records.contains(&index));
        locations += map.locations[record.locations.clone()].len();
    }
    assert_eq!(locations, map.locations.len());
    let claimed: usize = map.frames.iter().map(|it| map.records[it.records.clone()].len()).sum();
    assert_eq!(claimed, map.records.len());
});
