set(WEFT_TOGGLE_SECONDS 1 CACHE STRING "Whole CPU seconds for which a case is watched for toggles")
weft_instrumented_run(coverage measure_coverage.py ${verify}/coverage.json ${WEFT_TOGGLE_SECONDS})
