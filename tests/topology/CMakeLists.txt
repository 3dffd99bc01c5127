# Tests of the topology library.
