/* What Graphviz's configure script would find with MinGW-w64. */
#define HAVE_STRCASECMP
#define HAVE_STRNCASECMP
#define HAVE_STRINGS_H
#define HAVE_UNISTD_H
#define HAVE_VSNPRINTF
#define HAVE_CBRT
#define HAVE_SSIZE_T
#define HAVE_INTPTR_T
#define BROWSER ""
#define DEFAULT_DPI 96
#define DEFAULT_FONTPATH ""
#define GVPLUGIN_CONFIG_FILE "config6"
#define PACKAGE_VERSION "2.42"
