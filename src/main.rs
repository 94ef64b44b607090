//! The `gridlark` binary.

fn main() {}
