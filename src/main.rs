//! The `anydoku` program.

fn main() -> std::process::ExitCode {
    anydoku::main()
}
