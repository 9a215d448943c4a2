//! One module per command: flags in, call, print.
