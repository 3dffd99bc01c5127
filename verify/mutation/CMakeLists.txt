weft_instrumented_run(mutate mutate.py ${verify}/mutants.json)
