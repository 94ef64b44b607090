//! Gridlark: block puzzles as data.
