//! Plays many duels and tallies them.
