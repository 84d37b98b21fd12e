"""From judged rows to training: repairs, preference pairs, and the test of whether it helped."""
