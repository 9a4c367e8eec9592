posts.lead: "Preguntas sobre el tiro, respondidas con datos. Primero la respuesta y después el método."
posts.none: "Todavía no hay artículos."
posts.category: "Categoría"
posts.all: "Todas"
