"""The parts that every API view and page shares."""
