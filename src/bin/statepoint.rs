// A module is many small allocations, and this allocator gets their pages with far fewer faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    statepoint_playground::cli::main()
}
