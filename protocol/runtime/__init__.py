"""What both programs need from the operating system. None of it is protocol."""
