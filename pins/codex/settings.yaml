# No settings: the package brings only its own binary.
{}
