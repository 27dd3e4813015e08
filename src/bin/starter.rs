fn main() {
    statepoint_playground::worker::serve_first_result();
}
