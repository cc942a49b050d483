"""High-precision reference values for every family, computed without the engine."""
