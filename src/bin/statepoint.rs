fn main() -> std::process::ExitCode {
    statepoint_playground::cli::main()
}
