//! The `gridlark` binary.

fn main() -> std::process::ExitCode {
    gridlark::run_command_line()
}
