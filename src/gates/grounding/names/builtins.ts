/** Names of several words that the languages and their best-known libraries provide. One-word names are never judged alone. */
const NAMES = new Set(
  (
    'parseInt parseFloat isNaN isFinite setTimeout setInterval setImmediate clearTimeout clearInterval queueMicrotask ' +
    'structuredClone encodeURI encodeURIComponent decodeURI decodeURIComponent requestAnimationFrame addEventListener ' +
    'removeEventListener querySelector querySelectorAll getElementById preventDefault stopPropagation forEach flatMap ' +
    'findIndex findLast indexOf lastIndexOf startsWith endsWith padStart padEnd trimStart trimEnd replaceAll matchAll ' +
    'charAt localeCompare hasOwnProperty valueOf isArray allSettled fromEntries getTime readFile readFileSync writeFile ' +
    'writeFileSync existsSync beforeEach afterEach beforeAll afterAll spyOn useState useEffect useMemo useCallback useRef ' +
    'useContext useReducer useLayoutEffect hashCode compareTo isEmpty isPresent orElse orElseThrow containsKey ' +
    'getOrDefault computeIfAbsent setUp tearDown lru_cache cached_property total_ordering deep_copy zip_longest ' +
    'literal_eval perf_counter create_task wait_for run_until_complete check_output read_text write_text read_csv ' +
    'is_file is_dir total_seconds most_common compare_digest token_hex token_urlsafe raise_for_status get_object_or_404 ' +
    'select_related prefetch_related getLogger unwrap_or unwrap_or_else unwrap_or_default map_err and_then ok_or ' +
    'ok_or_else is_some is_none is_ok is_err is_empty into_iter iter_mut filter_map sort_by sort_by_key from_str ' +
    'with_capacity OrderedDict NamedTuple TypedDict ArrayList HashMap HashSet StringBuilder AbortController RegExp ' +
    'charCodeAt codePointAt fromCharCode findLastIndex reduceRight copyWithin groupBy getItem setItem removeItem hasOwn ' +
    'isInteger getFullYear getMonth getDate randomUUID createElement appendChild getAttribute setAttribute nextTick ' +
    'equalsIgnoreCase isBlank parseDouble parseLong requireNonNull ofNullable ifPresent getMessage array_map array_filter ' +
    'in_array json_encode json_decode is_integer bit_length from_bytes bisect_left bisect_right cmp_to_key ' +
    'BigInt BigDecimal URLSearchParams WeakMap'
  ).split(' '),
);

const FAMILIES = /^(?:to[A-Z_]|as_|assert[A-Z_]|checked_|saturating_|wrapping_|__\w+__$)|(?:Error|Exception|Warning)$/;

/** Methods of lists, maps and strings, for a variable that shares a module's name. */
const COMMON_METHODS =
  /^(?:append|extend|insert|pop|get|set|has|add|items|keys|values|update|copy|sort|push|map|filter|reduce|find|join|split|strip|trim|lower|upper|length|size)$/;

export const isBuiltIn = (name: string): boolean => NAMES.has(name) || FAMILIES.test(name) || COMMON_METHODS.test(name);

/** `snake_case` or `camelCase`: a name that someone coined, where `sum` could be anyone's. */
export const isCompound = (name: string): boolean => /[a-z\d]_[a-z]|[a-z][A-Z]/.test(name);
