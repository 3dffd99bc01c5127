weft_instrumented_run(random-state random_state.py ${WEFT_VERIFY_SEED})
