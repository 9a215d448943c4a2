//! Results become tables and chart descriptions once; one module per format renders those.
