"""Rules that hang on ships' hooks alone. They load with the first ship, so a character opens without them."""
