exports_files(["fuzz.sh"])
