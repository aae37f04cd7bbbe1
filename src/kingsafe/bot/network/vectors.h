/* A network's inner loop, for AVX2, for NEON, and in plain C. All three give the same numbers.

   It brings one side's sums up to date by adding and subtracting rows of weights. It then clips
   each sum to between 0 and KS_FULL, squares it, and weighs it by `outputs`.

   Sums wrap round, so the order of the changes cannot matter. Outputs are within a signed byte, so
   a clipped sum times one fits 16 bits, and the total of 256 neurons fits 32. */

#include <stdint.h>

#define KS_FULL 255
#define KS_TILE 64 /* neurons that are kept in registers together; a width is a multiple of it */

#define KS_NEURON_PARAMETERS \
    int16_t* sums, const int16_t* weights, const int32_t* added, int32_t added_count, \
    const int32_t* removed, int32_t removed_count, const int16_t* outputs, int32_t width
#define KS_NEURON_ARGUMENTS sums, weights, added, added_count, removed, removed_count, outputs, width

static int32_t ks_plain_neurons(KS_NEURON_PARAMETERS) {
    int32_t total = 0;
    for (int32_t first = 0; first < width; first += KS_TILE) {
        int16_t tile[KS_TILE];
        for (int lane = 0; lane < KS_TILE; lane++) tile[lane] = sums[first + lane];
        for (int32_t index = 0; index < added_count; index++) {
            const int16_t* row = weights + added[index] * width + first;
            for (int lane = 0; lane < KS_TILE; lane++) tile[lane] = (int16_t)(tile[lane] + row[lane]);
        }
        for (int32_t index = 0; index < removed_count; index++) {
            const int16_t* row = weights + removed[index] * width + first;
            for (int lane = 0; lane < KS_TILE; lane++) tile[lane] = (int16_t)(tile[lane] - row[lane]);
        }
        for (int lane = 0; lane < KS_TILE; lane++) {
            int16_t sum = sums[first + lane] = tile[lane];
            int16_t clipped = sum < 0 ? 0 : sum > KS_FULL ? KS_FULL : sum;
            total += (int16_t)(clipped * outputs[first + lane]) * clipped;
        }
    }
    return total;
}

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#include <immintrin.h>

#if defined(_MSC_VER)
#include <intrin.h>
#define KS_FOR_AVX2
static int ks_has_vectors(void) {
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    /* The system must also save the wide registers when it switches threads. */
    int saves_registers = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
    return saves_registers && (extended[1] >> 5 & 1);
}
#else
#define KS_FOR_AVX2 __attribute__((target("avx2")))
static int ks_has_vectors(void) { return __builtin_cpu_supports("avx2") != 0; }
#endif

#define KS_LANES 16
#define KS_LOAD(first, part) _mm256_loadu_si256((const __m256i*)(first) + (part))

KS_FOR_AVX2 static int32_t ks_vector_neurons(KS_NEURON_PARAMETERS) {
    const __m256i zero = _mm256_setzero_si256(), full = _mm256_set1_epi16(KS_FULL);
    __m256i total = zero;
    for (int32_t first = 0; first < width; first += KS_TILE) {
        __m256i tile[KS_TILE / KS_LANES];
        for (int part = 0; part < KS_TILE / KS_LANES; part++) tile[part] = KS_LOAD(sums + first, part);
        for (int32_t index = 0; index < added_count; index++) {
            const int16_t* row = weights + added[index] * width + first;
            for (int part = 0; part < KS_TILE / KS_LANES; part++)
                tile[part] = _mm256_add_epi16(tile[part], KS_LOAD(row, part));
        }
        for (int32_t index = 0; index < removed_count; index++) {
            const int16_t* row = weights + removed[index] * width + first;
            for (int part = 0; part < KS_TILE / KS_LANES; part++)
                tile[part] = _mm256_sub_epi16(tile[part], KS_LOAD(row, part));
        }
        for (int part = 0; part < KS_TILE / KS_LANES; part++) {
            _mm256_storeu_si256((__m256i*)(sums + first) + part, tile[part]);
            __m256i clipped = _mm256_min_epi16(_mm256_max_epi16(tile[part], zero), full);
            __m256i weighed = _mm256_mullo_epi16(clipped, KS_LOAD(outputs + first, part));
            total = _mm256_add_epi32(total, _mm256_madd_epi16(weighed, clipped));
        }
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_srli_si128(half, 8));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_srli_si128(half, 4)));
}

#elif defined(__aarch64__) || defined(_M_ARM64)

#include <arm_neon.h>

#define KS_LANES 8

static int ks_has_vectors(void) { return 1; } /* every 64-bit Arm processor has NEON */

static int32_t ks_vector_neurons(KS_NEURON_PARAMETERS) {
    const int16x8_t zero = vdupq_n_s16(0), full = vdupq_n_s16(KS_FULL);
    int32x4_t low = vdupq_n_s32(0), high = low;
    for (int32_t first = 0; first < width; first += KS_TILE) {
        int16x8_t tile[KS_TILE / KS_LANES];
        for (int part = 0; part < KS_TILE / KS_LANES; part++)
            tile[part] = vld1q_s16(sums + first + part * KS_LANES);
        for (int32_t index = 0; index < added_count; index++) {
            const int16_t* row = weights + added[index] * width + first;
            for (int part = 0; part < KS_TILE / KS_LANES; part++)
                tile[part] = vaddq_s16(tile[part], vld1q_s16(row + part * KS_LANES));
        }
        for (int32_t index = 0; index < removed_count; index++) {
            const int16_t* row = weights + removed[index] * width + first;
            for (int part = 0; part < KS_TILE / KS_LANES; part++)
                tile[part] = vsubq_s16(tile[part], vld1q_s16(row + part * KS_LANES));
        }
        for (int part = 0; part < KS_TILE / KS_LANES; part++) {
            vst1q_s16(sums + first + part * KS_LANES, tile[part]);
            int16x8_t clipped = vminq_s16(vmaxq_s16(tile[part], zero), full);
            int16x8_t weighed = vmulq_s16(clipped, vld1q_s16(outputs + first + part * KS_LANES));
            low = vmlal_s16(low, vget_low_s16(weighed), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighed, clipped);
        }
    }
    return vaddvq_s32(vaddq_s32(low, high));
}

#else

static int ks_has_vectors(void) { return 0; }
#define ks_vector_neurons ks_plain_neurons

#endif

static int32_t ks_neurons(int with_vectors, KS_NEURON_PARAMETERS) {
    return with_vectors ? ks_vector_neurons(KS_NEURON_ARGUMENTS) : ks_plain_neurons(KS_NEURON_ARGUMENTS);
}
