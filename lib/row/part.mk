libconftsv_a_SOURCES += \
	lib/row/path.c lib/row/path.h \
	lib/row/row.c lib/row/row.h \
	lib/row/stamp.c lib/row/stamp.h \
	lib/row/stored_rows.c lib/row/stored_rows.h
