const operations = document.querySelector("#operations");
const nothing = () => null;

const fitted = ({ React }) => ({
  // The page has a heading of its own, and the session needs no authorizing.
  components: { InfoContainer: nothing, AuthorizeBtnContainer: nothing, authorizeOperationBtn: nothing },
  wrapComponents: {
    TextArea: (Original) => (props) => React.createElement(Original, { "aria-label": "Request body", ...props }),
  },
});

SwaggerUIBundle({
  domNode: operations,
  url: operations.dataset.schema,
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  plugins: [fitted],
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = operations.dataset.csrf;
    return request;
  },
});

// Swagger UI's dark theme is a class.
const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => root.classList.toggle("dark-mode", root.dataset.theme ? root.dataset.theme === "dark" : dark.matches);
dark.addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });
followTheme();
