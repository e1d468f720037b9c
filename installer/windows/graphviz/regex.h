/* MinGW-w64 has no regex.h. Graphviz uses it only to size the pictures in a graph, and Tabwarden's graphs have none. */
typedef int regex_t;
typedef struct {
    int rm_so, rm_eo;
} regmatch_t;
#define REG_EXTENDED 1
#define regcomp(pattern, text, flags) 1
#define regexec(pattern, text, count, matches, flags) 1
