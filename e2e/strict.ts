// A test file that imports this runs strict: each warning about a check that proves nothing fails its test.
process.env.TROUPE_STRICT = '1'
