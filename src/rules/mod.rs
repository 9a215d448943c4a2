//! Plays one duel. No I/O, no threads, no text.
