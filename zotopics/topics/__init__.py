"""Finding topics. Pure: data and an `encode` function in, data out, seeded."""
