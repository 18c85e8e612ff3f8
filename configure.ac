AC_INIT([conftsv], [0.3.0])
AC_CONFIG_SRCDIR([filters/yaml2tsv.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_SUBST([AR_FLAGS], [cr])
AC_SUBST([ARFLAGS], [cr])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_SED

dnl What the code needs of the C library, beyond C11 and the older parts of POSIX.
AC_SEARCH_LIBS([iconv_open], [iconv], [], [AC_MSG_ERROR([iconv is missing])])
AC_CHECK_FUNCS([futimens getopt_long memmem posix_spawnp], [],
	[AC_MSG_ERROR([the C library lacks $ac_func])])
AC_CHECK_MEMBERS([struct dirent.d_type], [], [AC_MSG_ERROR([the C library lacks d_type])],
	[[#include <dirent.h>]])

dnl macOS has POSIX's file times under other names.
AC_CHECK_MEMBER([struct stat.st_mtim], [],
	[AC_DEFINE([st_mtim], [st_mtimespec], [The time of a file's last modification.])
	AC_DEFINE([st_ctim], [st_ctimespec], [The time of a file's last change of status.])],
	[[#include <sys/stat.h>]])

dnl POSIX leaves it to a program to declare this, but some C libraries do so too.
AC_CHECK_DECLS([environ])
AH_BOTTOM([#if !HAVE_DECL_ENVIRON
extern char **environ;
#endif])

dnl Each program is to load only the libraries that it calls.
saved_LDFLAGS=$LDFLAGS
for flag in -Wl,--as-needed -Wl,-dead_strip_dylibs; do
	LDFLAGS="$saved_LDFLAGS $flag"
	AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AS_NEEDED=$flag; break])
done
LDFLAGS=$saved_LDFLAGS
AC_SUBST([AS_NEEDED])

dnl Other systems have calls of the same names with other arguments.
AC_CACHE_CHECK([for extended attributes as on Linux], [conftsv_cv_xattr],
	[AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <sys/xattr.h>]],
		[[char names[8]; return listxattr(".", names, 8) + fremovexattr(0, names);]])],
		[conftsv_cv_xattr=yes], [conftsv_cv_xattr=no])])
AS_IF([test "$conftsv_cv_xattr" = yes],
	[AC_DEFINE([HAVE_XATTR], [1], [Define if extended attributes work as on Linux.])],
	[AC_CHECK_FUNCS([fcopyfile], [],
		[AC_MSG_WARN([an edited file will lose its extended attributes and its access list])])])

PKG_CHECK_MODULES([YAML], [yaml-0.1 >= 0.2.5])
PKG_CHECK_MODULES([PCRE2], [libpcre2-8 >= 10.32])

dnl Only the tests use Python. The first python3 on PATH may not be the one with the libraries.
AC_CACHE_CHECK([for a python3 with yaml and docutils], [ac_cv_path_PYTHON],
	[AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
		["$ac_path_PYTHON" -c 'import yaml, docutils' 2>/dev/null &&
			ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:],
		[ac_cv_path_PYTHON=python3])])
AC_SUBST([PYTHON], [$ac_cv_path_PYTHON])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
