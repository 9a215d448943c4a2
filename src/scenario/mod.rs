//! Turns text into a checked, compiled matchup.
