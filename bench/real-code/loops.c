// Ordinary C for bench/real-code.sh. Each function is checked alone, on made-up arguments.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int sum(const int *values, int count) {
  int total = 0;
  for (int i = 0; i < count; ++i)
    total += values[i] >> 8;
  return total;
}

void saxpy(int count, float scale, const float *restrict x, float *restrict y) {
  for (int i = 0; i < count; ++i)
    y[i] += scale * x[i];
}

double horner(const double *terms, unsigned degree, double x) {
  double value = 0;
  for (unsigned i = 0; i <= degree % 12; ++i)
    value = value * x + terms[i];
  return value;
}

void multiply_matrices(const short *a, const short *b, unsigned *product, int size) {
  for (int row = 0; row < size; ++row)
    for (int column = 0; column < size; ++column) {
      unsigned cell = 0;
      for (int k = 0; k < size; ++k)
        cell += a[row * size + k] * b[k * size + column];
      product[row * size + column] = cell;
    }
}

void insertion_sort(int *values, int count) {
  for (int i = 1; i < count; ++i) {
    int moving = values[i], at = i;
    for (; at > 0 && values[at - 1] > moving; --at)
      values[at] = values[at - 1];
    values[at] = moving;
  }
}

int binary_search(const uint16_t *values, int count, uint16_t wanted) {
  int low = 0, high = count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (values[middle] == wanted)
      return middle;
    if (values[middle] < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

uint32_t crc32(const uint8_t *bytes, size_t count) {
  uint32_t crc = ~0U;
  while (count--) {
    crc ^= *bytes++;
    for (int bit = 0; bit < 8; ++bit)
      crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

uint64_t hash_text(const char *text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (int i = 0; i < 40 && text[i]; ++i)
    hash = (hash ^ (uint8_t)text[i]) * 0x100000001B3;
  return hash;
}

uint64_t greatest_divisor(uint64_t a, uint64_t b) {
  while (b) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

uint32_t power_modulo(uint32_t base, uint32_t exponent, uint32_t modulus) {
  uint64_t result = 1, square = base;
  for (; exponent; exponent >>= 1, square = square * square % modulus)
    if (exponent & 1)
      result = result * square % modulus;
  return result;
}

unsigned collatz_steps(uint16_t start) {
  unsigned steps = 0;
  for (uint32_t n = start; n > 1; ++steps)
    n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}

uint8_t commonest_digit(const uint8_t *bytes, uint8_t count) {
  uint8_t histogram[16] = {0}, best = 0;
  for (int i = 0; i < count; ++i)
    ++histogram[bytes[i] >> 4];
  for (uint8_t digit = 1; digit < 16; ++digit)
    if (histogram[digit] > histogram[best])
      best = digit;
  return best;
}

void reverse_bytes(char *bytes, int count) {
  for (char *low = bytes, *high = bytes + count; high - low > 1; ++low) {
    char kept = *low;
    *low = *--high;
    *high = kept;
  }
}

int format_decimal(int64_t number, char *text) {
  char digits[20];
  int count = 0, length = 0;
  uint64_t size = number < 0 ? -(uint64_t)number : number;
  do
    digits[count++] = '0' + size % 10;
  while (size /= 10);
  if (number < 0)
    text[length++] = '-';
  while (count)
    text[length++] = digits[--count];
  return length;
}

void encode_hex(const uint8_t *bytes, char *text, unsigned count) {
  static const char digits[] = "0123456789abcdef";
  for (unsigned i = 0; i < count; ++i) {
    text[2 * i] = digits[bytes[i] >> 4];
    text[2 * i + 1] = digits[bytes[i] & 15];
  }
}

unsigned interpret(const uint8_t *code, unsigned value) {
  for (int i = 0; i < 12; ++i)
    switch (code[i] % 8) {
    case 0:
      value += code[i];
      break;
    case 1:
      value = value << 3 | value >> 29;
      break;
    case 2:
      value /= code[i] | 1;
      // fall through
    case 4:
      value = ~value;
      break;
    case 5:
      ++i;
      continue;
    case 7:
      return value;
    }
  return value * 3;
}

struct Pixel {
  uint8_t red, green, blue;
};

void blend(struct Pixel *onto, const struct Pixel *from, uint8_t alpha, int count) {
  for (int i = 0; i < count; ++i) {
    struct Pixel a = onto[i], b = from[i];
    a.red = (a.red * (255 - alpha) + b.red * alpha) / 255;
    a.green = a.green + b.green > 255 ? 255 : a.green + b.green;
    a.blue = (a.blue + b.blue + 1) / 2;
    onto[i] = a;
  }
}

struct Summary {
  float least, most;
  int16_t where[5];
  bool sorted;
  double total;
};

struct Summary summarize(const float *values, struct Summary summary) {
  for (int i = 0; i < 10; ++i) {
    if (values[i] < summary.least) {
      summary.least = values[i];
      summary.where[i % 5] = i;
    }
    summary.most = values[i] > summary.most ? values[i] : summary.most;
    summary.total += values[i];
  }
  summary.sorted = values[0] <= values[1];
  return summary;
}

void blur(const float *restrict in, float *restrict out, int count) {
  for (int i = 1; i < count - 1; ++i)
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
}

void quantize(const float *in, int8_t *out, float step) {
  for (int i = 0; i < 8; ++i) {
    float level = in[i] / step;
    out[i] = level > 127 ? 127 : level >= -128 ? (int8_t)level : -128;
  }
}

int escape_time(float x, float y) {
  float real = 0, imaginary = 0;
  int time = 0;
  for (; time < 20 && real * real + imaginary * imaginary < 4; ++time) {
    float next = real * real - imaginary * imaginary + x;
    imaginary = 2 * real * imaginary + y;
    real = next;
  }
  return time;
}

void add_long_numbers(uint64_t *sum, const uint64_t *addend, uint64_t factor) {
  unsigned __int128 carry = 0;
  for (int i = 0; i < 5; ++i) {
    carry += (unsigned __int128)addend[i] * factor + sum[i];
    sum[i] = carry;
    carry >>= 64;
  }
}

struct Fields {
  unsigned kind : 3;
  int offset : 13;
  unsigned length : 9;
};

void shift_fields(struct Fields *fields, int count, signed char by) {
  for (int i = 0; i < count; ++i) {
    fields[i].offset += by;
    fields[i].length = fields[i].kind ? fields[i].length / fields[i].kind : 0;
  }
}

unsigned fibonacci(unsigned n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static unsigned twice(unsigned x) { return 2 * x; }
static unsigned square(unsigned x) { return x * x; }

unsigned apply_steps(unsigned value, unsigned choices) {
  for (int i = 0; i < 4; ++i)
    value = (choices >> i & 1 ? twice : square)(value) + 1;
  return value;
}
