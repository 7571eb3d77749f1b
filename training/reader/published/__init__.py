"""The models of Pamulapati and Mamidi (2021): the baselines for the Telugu reader."""
