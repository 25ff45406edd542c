"""Arrays in, frozen results out, in any dimension."""
