"""The value of each construct of algebra and calculus."""
