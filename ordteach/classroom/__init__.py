"""Personal homework for a class: assigning it, answering it and marking it."""
