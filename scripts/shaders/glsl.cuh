// As much of GLSL as shaders/step.comp uses, in CUDA. See cuda.py.
#include <type_traits>

#define INLINE __device__ __forceinline__
using uint = unsigned;

template <class T, int N>
struct alignas(N == 4 ? 16 : 4) Vector {
    union {
        T parts[4];
        struct {
            T x, y, z, w;
        };
    };

    Vector() = default;
    template <class... Parts>
    INLINE explicit Vector(Parts... given) {
        int filled = 0;
        (append(filled, given), ...);
        if (filled == 1) y = z = w = x;
    }

    INLINE T& operator[](int index) { return parts[index]; }
    template <int... Indices>
    INLINE auto pick() {
        return Vector<T, sizeof...(Indices)>((*this)[Indices]...);
    }

private:
    template <class Part>
    INLINE void append(int& filled, Part part) {
        (*this)[filled++] = T(part);
    }
    template <class Other, int Count>
    INLINE void append(int& filled, Vector<Other, Count> given) {
        for (int index = 0; index < Count; ++index) append(filled, given[index]);
    }
};
using bvec2 = Vector<bool, 2>;
using vec2 = Vector<float, 2>;
using vec3 = Vector<float, 3>;
using ivec2 = Vector<int, 2>;
using ivec3 = Vector<int, 3>;
using ivec4 = Vector<int, 4>;
using uvec2 = Vector<uint, 2>;
using uvec3 = Vector<uint, 3>;
using uvec4 = Vector<uint, 4>;

#define FOR_EACH_PART(name, result)                    \
    template <class T, int N, class Other>             \
    INLINE Vector<T, N> name(Vector<T, N> a, Other other) { \
        Vector<T, N> b(other);                         \
        for (int i = 0; i < N; ++i) a[i] = result;     \
        return a;                                      \
    }
#define OPERATOR(symbol) FOR_EACH_PART(operator symbol, a[i] symbol b[i])
OPERATOR(+) OPERATOR(-) OPERATOR(*) OPERATOR(/) OPERATOR(&) OPERATOR(|) OPERATOR(^) OPERATOR(<<) OPERATOR(>>)
FOR_EACH_PART(min, min(a[i], b[i]))
FOR_EACH_PART(max, max(a[i], b[i]))

INLINE uvec4 operator~(uvec4 a) { return a ^ ~0U; }
INLINE void operator&=(uvec4& a, uvec4 b) { a = a & b; }
INLINE void operator-=(uvec4& a, uvec4 b) { a = a - b; }
INLINE bool operator!=(uvec4 a, uvec4 b) { return a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w; }
template <int N, class Bound>
INLINE Vector<int, N> clamp(Vector<int, N> a, Bound least, Bound most) { return min(max(a, least), most); }

using usampler2DArray = cudaTextureObject_t;
struct sampler2D {
    cudaTextureObject_t object;
};
using uimage2DArray = cudaSurfaceObject_t;

INLINE uvec4 textureLod(usampler2DArray texture, vec3 place, float level) {
    const uint4 texel = tex2DLayeredLod<uint4>(texture, place.x, place.y, int(place.z), level);
    return uvec4(texel.x, texel.y, texel.z, texel.w);
}

struct Red {
    float r;
};
INLINE Red textureLod(sampler2D texture, vec2 place, float level) {
    return {tex2DLod<float>(texture.object, place.x, place.y, level)};
}

INLINE void imageStore(uimage2DArray image, ivec3 place, uvec4 texel) {
    surf2DLayeredwrite(uint4{texel.x, texel.y, texel.z, texel.w}, image, 16 * place.x, place.y, place.z);
}

#define barrier __syncthreads
#define gl_WorkGroupID uvec3(blockIdx.x, blockIdx.y, 0)
#define gl_LocalInvocationID uvec3(threadIdx.x, threadIdx.y, 0)
#define gl_LocalInvocationIndex (threadIdx.y * blockDim.x + threadIdx.x)
