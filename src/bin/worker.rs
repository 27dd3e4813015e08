fn main() {
    statepoint_playground::worker::serve();
}
