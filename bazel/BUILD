exports_files(["fuzz_test.sh"])
