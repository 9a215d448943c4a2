fn main() -> std::process::ExitCode {
    randori::command_line()
}
