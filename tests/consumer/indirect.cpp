// Uses Shoal only through a shared library.
int solve();

int main() { return solve(); }
