// Linked into sanitized programs. Once a GL driver is unloaded, all that its globals held looks leaked, and
// by nobody that a suppression could name. So nothing is unloaded.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
