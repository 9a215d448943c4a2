//! Intervals, paired differences and survival curves. Knows nothing of fighting.
