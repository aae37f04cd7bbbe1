# What all compiled code takes from C and from Python. Each room has a native.pxd of its own types.

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef int8_t i8
ctypedef int16_t i16
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef i32* p_i32
ctypedef i64* p_i64
ctypedef u8* p_u8
ctypedef u32* p_u32
ctypedef u64* p_u64
ctypedef void** p_borrowed

# In a signature, Cython would take `str` and `int` to exclude their subclasses, such as NumPy's.
ctypedef object Text
ctypedef object Integer
ctypedef object Any
ctypedef object Positions  # a subclass of list, which `list` in a signature would exclude
ctypedef object Pieces  # and one of dict
ctypedef object Playouts  # a class that is loaded only when it is needed
ctypedef object CheckedMove  # a Move, where the method gives a better error than Cython would

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    #define ks_prefetch(x)
    static __forceinline int ks_lsb(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
    static __forceinline int ks_msb(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
    #if defined(_M_ARM64)
    #define ks_popcount(x) ((int)_CountOneBits64(x))
    #else
    #define ks_popcount(x) ((int)__popcnt64(x))
    #endif
    #else
    #define ks_lsb(x) __builtin_ctzll(x)
    #define ks_msb(x) (63 - __builtin_clzll(x))
    #define ks_popcount(x) __builtin_popcountll(x)
    #define ks_prefetch(x) __builtin_prefetch(x)
    #endif
    static inline uint64_t ks_eight_bytes(const uint8_t* b) {
        return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24
            | (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
    }
    """
    i32 lsb "ks_lsb"(u64 bits) noexcept nogil
    i32 msb "ks_msb"(u64 bits) noexcept nogil
    u64 eight_bytes "ks_eight_bytes"(const u8* first) noexcept nogil  # the first is the lowest
    i32 popcount "ks_popcount"(u64 bits) noexcept nogil
    void prefetch "ks_prefetch"(void* memory) noexcept nogil

    # Too wide for an enum, and as variables the C compiler could not fold them.
    const u64 FILE_A "0x0101010101010101ULL"
    const u64 FILE_B "0x0202020202020202ULL"
    const u64 FILE_H "0x8080808080808080ULL"
    const u64 RANK_1 "0x00000000000000FFULL"
    const u64 RANK_8 "0xFF00000000000000ULL"
    const u64 DIAGONAL_C2_H7 "0x0080402010080400ULL"

cdef extern from "Python.h":
    # Borrowed references are `void*`, so that they can sit in C structs.
    object new_list "PyList_New"(Py_ssize_t length)
    void** list_slots "(void**)PySequence_Fast_ITEMS"(object items)
    int append_to_list "PyList_Append"(object items, object item) except -1
    int set_in_dict "PyDict_SetItem"(object items, object key, object value) except -1
    void add_reference "Py_INCREF"(void* borrowed)
    object new_text "PyUnicode_New"(Py_ssize_t length, u32 highest_character)
    u8* text_bytes "PyUnicode_1BYTE_DATA"(object text)
    Py_ssize_t text_length "PyUnicode_GET_LENGTH"(object text)
    bint is_text "PyUnicode_Check"(object value)
    bint has_index "PyIndex_Check"(object value)
    Py_ssize_t clamped_index "PyNumber_AsSsize_t"(object value, void* no_error) except? -1
    bint is_ascii "PyUnicode_IS_ASCII"(object text)
    int check_signals "PyErr_CheckSignals"() except -1

# For what threads share on a free-threaded Python. With a GIL these are the plain operations.
cdef extern from *:
    """
    #if defined(Py_GIL_DISABLED)
    #define KS_FREE_THREADED 1
    #define ks_add_to_count(count, change) (_Py_atomic_add_ssize(count, change) + (change))
    #define ks_read_count(count) _Py_atomic_load_ssize(count)
    #define ks_share_pointer(place, value) _Py_atomic_store_ptr_release(place, value)
    #define ks_make_immortal(value) Py_SET_REFCNT(value, (Py_ssize_t)UINT32_MAX + 1)
    #else
    #define KS_FREE_THREADED 0
    #define ks_add_to_count(count, change) (*(count) += (change))
    #define ks_read_count(count) (*(count))
    #define ks_share_pointer(place, value) (*(place) = (value))
    #define ks_make_immortal(value) ((void)0)
    #endif
    """
    const bint FREE_THREADED "KS_FREE_THREADED"
    Py_ssize_t add_to_count "ks_add_to_count"(Py_ssize_t* count, i32 change) noexcept nogil  # the sum
    Py_ssize_t read_count "ks_read_count"(Py_ssize_t* count) noexcept nogil
    void share_pointer "ks_share_pointer"(p_borrowed place, void* value) noexcept nogil
    # Threads would queue to count their references to it. Only for what no other thread has yet.
    void make_immortal "ks_make_immortal"(object value) noexcept

cdef enum:
    UNSTATED = -1
