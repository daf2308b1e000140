jibarm_add_test(curve SOURCES CurveTest.cpp)
