from benchmarks.launch import launch

launch("benchmarks.drill")
