fn main() {
    statepoint_playground::ui::start();
}
