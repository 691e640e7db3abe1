"""`hard`: it guesses at the sheets that it cannot see, and plays its options out in quick rollouts."""
