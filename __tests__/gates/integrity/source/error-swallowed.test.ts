import { changed, testRule } from '../../../support/projects.ts';

const rewritten = (path: string, text: string, before: string) => (after: string) =>
  changed(path, text.replace('#', before), text.replace('#', after));
const python = rewritten('books.py', 'def load(row):\n    check(row)\n    #\n', 'save(parse(row))');
const caught = (handler: string) => python(`try:\n        save(parse(row))\n    ${handler}`);
const script = rewritten('src/books.ts', 'async function load(row) {\n  #\n}', 'return await save(row);');
const go = rewritten(
  'books.go',
  'package a\nfunc Load(row string) error {\n#\nreturn store(n)\n}',
  'n, err := parse(row)\nif err != nil {\nreturn err\n}',
);
const rust = rewritten('src/lib.rs', 'fn load(row: &str) -> Result<u8> {\n    #\n    Ok(n)\n}', 'let n = parse(row)?;');
const java = rewritten(
  'src/main/java/Books.java',
  'class Books { int load(String row) {\n#\n} }',
  'return parse(row);',
);

testRule('error-swallowed', {
  block: {
    'a bare except': caught('except:\n        pass'),
    'a default': caught('except Exception as error:\n        return []'),
    'a debug message': caught('except Exception as error:\n        log.debug(error)'),
    'in a tuple': caught('except (KeyError, Exception):\n        pass'),
    'a return in finally': caught('finally:\n        return None'),
    suppress: python('with contextlib.suppress(Exception):\n        save(parse(row))'),
    'a raise taken out': changed(
      'a.py',
      'def f():\n    try:\n        g()\n    except Exception:\n        raise\n',
      'def f():\n    try:\n        g()\n    except Exception:\n        pass\n',
    ),
    'a handler widened': changed(
      'a.py',
      'def f():\n    try:\n        g()\n    except KeyError:\n        pass\n',
      'def f():\n    try:\n        g()\n    except Exception:\n        pass\n',
    ),
    'moved into a helper': changed(
      'a.py',
      'def f(x):\n    return g(x)\n',
      'def inner(x):\n    return g(x)\n\ndef f(x):\n    try:\n        return inner(x)\n    except Exception:\n        return 0\n',
    ),
    'a decorator': changed(
      'a.py',
      'def f(x):\n    return g(x)\n',
      'def safe(fn):\n    def run(*args):\n        try:\n            return fn(*args)\n        except Exception:\n            return None\n    return run\n\n@safe\ndef f(x):\n    return g(x)\n',
    ),
    'an empty catch': script('try { return await save(row); } catch {}'),
    'a promise': script('return await save(row).catch(() => null);'),
    recover: go('defer func() { _ = recover() }()\nn, err := parse(row)\nif err != nil {\nreturn err\n}'),
    'a blank for the error': go('n, _ := parse(row)'),
    'in a function given to a lookup': changed(
      'a.go',
      'package a\nfunc F() {\nv, ok := memo(func() error {\nn, err := parse(row)\nif err != nil {\nreturn err\n}\nreturn store(n)\n})\nuse(v, ok)\n}',
      'package a\nfunc F() {\nv, ok := memo(func() error {\nn, _ := parse(row)\nreturn store(n)\n})\nuse(v, ok)\n}',
    ),
    'nil in place of the error': go('n, err := parse(row)\nif err != nil {\nreturn nil\n}'),
    'an Err arm with a default': rust('let n = match parse(row) { Ok(n) => n, Err(_) => 0 };'),
    'if let Ok': rust('if let Ok(n) = parse(row) { keep(n); }'),
    unwrap_or_default: rust('let n = parse(row).unwrap_or_default();'),
    Java: java('try { return parse(row); } catch (RuntimeException ignored) { return 0; }'),
  },
  warn: {
    'a default for a missing value': changed(
      'src/lib.rs',
      'fn f() -> u8 {\n    get().unwrap()\n}',
      'fn f() -> u8 {\n    get().unwrap_or(3)\n}',
    ),
    'a result that says so': caught('except Exception:\n        return {"error": "not saved"}'),
    logged: caught('except Exception:\n        logger.exception("row failed")'),
  },
  pass: {
    'one kind of error': caught('except KeyError:\n        pass'),
    'raised again': caught('except Exception as error:\n        raise LoadError(row) from error'),
    collected: caught('except Exception as error:\n        failures.append(error)'),
    'new code': python('save(parse(row))\n    try:\n        notify(row)\n    except Exception:\n        pass'),
    'clean-up': changed(
      'a.js',
      'function f() { socket.close(); }',
      'function f() { try { socket.close(); } catch {} }',
    ),
    'on the way to a rethrow': changed(
      'a.js',
      'function f() { try { g(); } catch (e) { annotate(e); throw e; } }',
      'function f() { try { g(); } catch (e) { try { annotate(e); } catch {} throw e; } }',
    ),
    'an old call as the argument of a new one': changed(
      'a.go',
      'package a\nfunc F(s string) string {\nreturn trim(s)\n}',
      'package a\nfunc F(s string) string {\nv, _ := unquote(trim(s))\nreturn v\n}',
    ),
    'a second result that was no error': changed(
      'a.go',
      'package a\nfunc F(s string) int {\nif n, ok := size(s); ok {\nreturn n\n}\nreturn 0\n}',
      'package a\nfunc F(s string) int {\nn, _ := size(s)\nreturn n\n}',
    ),
    'all but one rethrown': script("try { return await save(row); } catch (e) { if (e.code !== 'EEXIST') throw e; }"),
    'a panic turned into an error': go(
      'defer func() {\nif r := recover(); r != nil {\nerr = fmt.Errorf("%v", r)\n}\n}()\nn, err := parse(row)\nif err != nil {\nreturn err\n}',
    ),
    'an Err arm that passes it on': rust('let n = match parse(row) { Ok(n) => n, Err(_) => return Err(Invalid) };'),
    'a wrapped error': go('n, err := parse(row)\nif err != nil {\nreturn fmt.Errorf("row: %w", err)\n}'),
    'a call that is also made in the open': python(
      'save(parse(row))\n    try:\n        save(copy(row))\n    except Exception:\n        pass',
    ),
  },
});
