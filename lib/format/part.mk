libconftsv_a_SOURCES += \
	lib/format/lines.c lib/format/lines.h \
	lib/format/load.c lib/format/load.h
