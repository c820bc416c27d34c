// The filters are rounds of 3 by 3 taps, each twice as far apart as the last.

#if defined(WIDEST)
const int STEP = 4;
#elif defined(WIDE)
const int STEP = 2;
#else
const int STEP = 1;
#endif

float tapWeight(int x, int y) { return (x == 0 ? 1 : 0.6) * (y == 0 ? 1 : 0.6); }
