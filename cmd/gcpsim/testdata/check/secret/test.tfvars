file_time = "7:00"
