//! Hands the Stack map panel's map to the engine.

use js_sys::Uint8Array;

use crate::api::page::{GivenMap, RecordView, ShowRecord};
use crate::driver::Session;
use crate::views::inspect::Inspector;
use crate::views::{Given, record_view};

pub fn show_record(
    session: &Session,
    inspector: &mut Inspector,
    request: &ShowRecord,
) -> RecordView {
    let given = request.map.as_ref().map(|GivenMap { serial, content, is_of_own_rewrite }| {
        let key = (*serial, *is_of_own_rewrite);
        inspector.map.take_if(|(kept, _)| *kept != key);
        let read = || {
            let bytes = content
                .as_string()
                .map_or_else(|| Uint8Array::new(content).to_vec(), String::into_bytes);
            (key, Given::new(session, &bytes, *is_of_own_rewrite))
        };
        &inspector.map.get_or_insert_with(read).1
    });
    record_view(session, request.target, given, request.record)
}
