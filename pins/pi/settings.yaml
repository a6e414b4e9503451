# pi needs no overrides.
{}
